// Looks up the elements of index.html, and checks that each has the expected type.

function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`index.html has no ${type.name} #${id}`);
  return found;
}

export const canvas = element("game", HTMLCanvasElement);
export const loader = element("loader", HTMLElement);
export const progress = element("progress", HTMLProgressElement);
export const status = element("status", HTMLElement);
export const failure = element("failure", HTMLElement);
export const message = element("message", HTMLElement);
export const detail = element("detail", HTMLElement);
export const reload = element("reload", HTMLButtonElement);
export const picker = element("picker", HTMLInputElement);
export const textDialog = element("text-dialog", HTMLDialogElement);
export const textTitle = element("text-title", HTMLLabelElement);
export const textInput = element("text-input", HTMLInputElement);
export const textInstructions = element("text-how", HTMLElement);
export const textDone = element("text-done", HTMLButtonElement);
export const textCancel = element("text-cancel", HTMLButtonElement);
