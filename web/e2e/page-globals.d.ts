// Declares the page's globals that the tests use inside `page.evaluate`. The full definitions are
// in page/host.ts.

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
