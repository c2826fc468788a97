export const byId = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;

/** Makes an element. Text is added as text, so nothing that a map or a player wrote can become markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
