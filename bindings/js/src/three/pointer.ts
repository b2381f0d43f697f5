/** Where an event is, in the element's own pixels, even if a CSS transform scales the element. */
export function pixelWithin(element: HTMLElement, { clientX, clientY }: MouseEvent): [x: number, y: number] {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [((clientX - left) * element.offsetWidth) / width, ((clientY - top) * element.offsetHeight) / height];
}
