// What the checks use inside `page.evaluate`. page/host.ts has the whole of both.

declare const minofallHost: {
  read: (name: string) => string | undefined;
  whenReadable: (names: string[], then: () => void) => void;
  write: (name: string, text: string) => void;
  remove: (name: string) => void;
  list: (folder: string) => string[];
  saveOnLeaving: (flushGame: () => boolean) => void;
  takeFailure: () => string[] | undefined;
};
declare const minofall: { playReplay: (text: string) => string };
