import type { WebGLRenderer } from "three";

/** Whether WebGL runs on the processor, where every pixel takes time from the rest of the page. */
export function isSoftware(renderer: WebGLRenderer): boolean {
  const context = renderer.getContext();
  const name = context.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER;
  return /swiftshader|llvmpipe|software|basic render/i.test(String(context.getParameter(name)));
}
