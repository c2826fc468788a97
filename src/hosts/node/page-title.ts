/** One of our pages under a game's name, which stays text. With no name, the page as it is. */
export function withTitle(page: string, title?: string): string {
  const escaped = title?.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return escaped ? page.replace(/<title>.*?<\/title>/, () => `<title>${escaped}</title>`) : page;
}
