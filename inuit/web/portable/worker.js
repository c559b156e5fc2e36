// The portable file's worker: it starts Pyodide from the bundle that it is sent, and then passes
// each request to `inuit.portable.worker`.

const PYTHON = `
import gc, os
gc.disable()  # Importing makes many objects and little garbage.
os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"
from inuit.portable.worker import Worker
gc.freeze()
gc.enable()
Worker()`;

/** @type {Promise<any>} */
let started;

/** @param {string} base64 */
async function start(base64) {
  const files = await unpacked(base64);
  postMessage({ progress: 0.35 });
  const imported = (/** @type {string} */ name) =>
    import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })));
  // Pyodide asks for its files by address, and only logs a failure to compile itself.
  self.fetch = async (address) => new Response(files[String(address).split("/").pop() ?? ""]);
  WebAssembly.instantiateStreaming = (_response, imports) =>
    WebAssembly.instantiate(files["pyodide.asm.wasm"], imports).catch(fail);
  const [{ loadPyodide }, runtime] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map(imported),
  );
  const pyodide = await loadPyodide({ indexURL: "file:///", createPyodideModule: runtime.default });
  postMessage({ progress: 0.65 });
  for (const [path, content] of Object.entries(files).filter(([it]) => it.startsWith("/"))) {
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, content);
  }
  const worker = pyodide.runPython(PYTHON);
  postMessage({ progress: 1 });
  return worker;
}

/**
 * The files of a bundle: a line of JSON with each one's name and size, and then their bytes.
 * @param {string} base64
 */
async function unpacked(base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at += 1) packed[at] = text.charCodeAt(at);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let end = bytes.indexOf(10) + 1;
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  const entries = Object.entries(sizes).map(([name, size]) => {
    end += size;
    return /** @type {const} */ ([name, bytes.subarray(end - size, end)]);
  });
  return Object.fromEntries(entries);
}

/**
 * @param {unknown} error
 * @returns {Promise<never>}
 */
function fail(error) {
  postMessage({ failure: String(error) });
  return new Promise(() => {});
}

addEventListener("message", async ({ data }) => {
  if ("engine" in data) {
    started = start(data.engine).catch(fail);
    return;
  }
  const worker = await started;
  try {
    if (data.kept) worker.restore(JSON.stringify(data.kept));
    const answer = worker.answer(data.method, data.path, data.body, data.language);
    const [kind, text] = answer.toJs();
    answer.destroy();
    postMessage({ kind, text, changes: JSON.parse(worker.changes()) });
  } catch (error) {
    postMessage({ kind: "error", text: String(error), changes: {} });
  }
});

export {};
