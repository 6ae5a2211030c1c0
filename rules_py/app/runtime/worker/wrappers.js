// As it links, Emscripten compiles a tiny module for each JavaScript function that C may call. Few of them differ.

const TINY_BYTES = 100;

/** @type {Map<string, WebAssembly.Module>} */
const compiled = new Map();

WebAssembly.Module = new Proxy(WebAssembly.Module, {
  construct(Module, [bytes]) {
    if (!(bytes.length < TINY_BYTES)) return new Module(bytes);
    const key = bytes.join();
    const module = compiled.get(key) ?? new Module(bytes);
    compiled.set(key, module);
    return module;
  },
});
