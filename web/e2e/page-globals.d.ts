// What the checks use inside `page.evaluate`. page/host.ts has the whole of both.

declare const minofallHost: { read: (name: string) => string | undefined };
declare const minofall: { playReplay: (text: string) => string };
