// `site/build` writes engines.js from crates/page/src/browser.rs.

export default function start(from: { module_or_path: WebAssembly.Module }): Promise<{
  memory: WebAssembly.Memory;
}>;

export function answer(command: string, body: string): string;
