/** The elements around a game. They live in a shadow root, so that they and the page cannot restyle each other. */

const STYLE = `
:host { display: block; width: 100%; height: 100%; container-type: size }
* { box-sizing: border-box }
.root { position: relative; display: grid; height: 100%; grid-template: "stage" minmax(0, 1fr) / minmax(0, 1fr);
  background: #000; color: #e5e5e5; font: 15px/1.4 ui-monospace, Menlo, Consolas, monospace; overflow: hidden }
.stage, .pad, .buttons { touch-action: none; user-select: none; -webkit-user-select: none;
  -webkit-tap-highlight-color: transparent }
.stage { grid-area: stage; position: relative; overflow: hidden }
canvas { position: absolute; inset: 0; margin: auto; image-rendering: pixelated }
textarea { position: absolute; top: 0; left: 0; width: 1px; height: 1px; padding: 0; border: 0; opacity: 0;
  font-size: 16px }
button, .pad { border: 1px solid #556; background: #1c1c28; color: inherit; font: inherit }
button { min-height: 44px; padding: 0 16px; border-radius: 12px; cursor: pointer; overflow-wrap: anywhere }
.held { background: #446 }
.pad, .buttons { display: none; place-self: center }
.touched .pad { grid-area: pad; display: grid; grid-template: repeat(3, 1fr) / repeat(3, 1fr); place-items: center;
  width: 144px; height: 144px; margin: 8px; border-radius: 50% }
.touched .buttons { grid-area: buttons; display: flex; flex-wrap: wrap-reverse; gap: 8px; width: 144px; margin: 8px }
.buttons button { flex: 1 0 60px; padding: 0 4px; touch-action: none }
.buttons button:first-child { flex-basis: 100%; min-height: 72px }
.touched { grid-template: "pad stage buttons" minmax(0, 1fr) / auto minmax(0, 1fr) auto }
@container (orientation: portrait) {
  .touched { grid-template: "stage stage" minmax(0, 1fr) "pad buttons" auto / 1fr 1fr; padding-bottom: 8cqh }
}
.notice { position: absolute; inset: 0; display: grid; place-content: center; justify-items: center; gap: 16px;
  padding: 16px; background: #000c }
.notice p { margin: 0; max-width: 80ch; max-height: 60cqh; overflow: auto; white-space: pre-wrap;
  overflow-wrap: anywhere }
`;

/** The elements that the host works with. */
export interface Parts {
  /** What the page holds. Removing it removes the rest. */
  host: HTMLElement;
  root: HTMLElement;
  /** The room for the game's canvas. */
  stage: HTMLElement;
  /** Unseen. It takes the focus, because only a text box gets pastes, input methods and a phone's keyboard. */
  box: HTMLTextAreaElement;
  pad: HTMLElement;
  buttons: HTMLElement;
}

/** An element. Its text is only ever text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  textContent = "",
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), { className, textContent });
}

/** Makes the elements, and adds them to a parent. */
export function addParts(parent: HTMLElement, label: string): Parts {
  const [host, root, stage, pad, buttons] = ["glyphcade", "root", "stage", "pad", "buttons"].map((name) =>
    element("div", name),
  );
  const box = Object.assign(element("textarea"), { inputMode: "none", spellcheck: false, ariaLabel: label });
  for (const helper of ["autocomplete", "autocorrect", "autocapitalize"]) box.setAttribute(helper, "off");
  pad.append(...Array.from(" ↑ ← → ↓ ", (arrow) => element("span", "", arrow)));
  root.append(box, stage, pad, buttons);
  host.attachShadow({ mode: "open" }).append(element("style", "", STYLE), root);
  parent.append(host);
  return { host, root, stage, box, pad, buttons };
}

/** Covers the game with a message and one button, until that is pressed. */
export function showNotice({ root }: Parts, message: string, choice: string, onChoice: () => void): void {
  const notice = Object.assign(element("div", "notice"), { role: "alert" });
  const button = element("button", "", choice);
  // A key that is still held from the game must not dismiss the message unread.
  button.addEventListener("keydown", (event) => event.repeat && event.preventDefault());
  button.addEventListener("click", () => {
    notice.remove();
    onChoice();
  });
  notice.append(element("p", "", message), button);
  const hadFocus = root.matches(":focus-within");
  root.querySelector(".notice")?.remove();
  root.append(notice);
  if (hadFocus) button.focus({ preventScroll: true });
}
