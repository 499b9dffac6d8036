// Starts Pyodide's CPython, in a worker or under Node. Python and JavaScript share only files,
// so start-up skips Pyodide's JS bridge, and a snapshot is a plain copy of the memory.

/** @typedef {import("./archive.js").ArchiveFiles} ArchiveFiles */

const LIBRARY_DIRECTORY = "/lib/python3.14";
const PAGE_BYTES = 65536;
const UNCAUGHT_EXCEPTION_MESSAGE = "Python raised an exception outside any request";
const decoder = new TextDecoder();

export class Interpreter {
  #initialMemoryBytes = 0;

  /** @param {any} module the Emscripten module */
  constructor(module) {
    this.module = module;
  }

  /**
   * Compile the engine, and either initialize Python or restore `snapshot`.
   * @param {ArchiveFiles} engine engine.wasm and engine.js
   * @param {ArchiveFiles} library
   * @param {object} options
   * @param {ArrayBuffer} [options.snapshot] from `createSnapshot`
   * @param {ArchiveFiles} [options.deferredCode] what bundler/deferred_code.py removed from the
   *   wasm, by offset
   * @param {(line: string) => void} [options.onLine] receives what Python writes to /dev/page,
   *   while it is still running
   */
  static async start(engine, library, { snapshot, deferredCode, onLine = () => {} } = {}) {
    // Only the JS bridge uses stack switching. Without it, every browser takes the same path.
    for (const name of ["Suspending", "promising"]) Reflect.deleteProperty(WebAssembly, name);
    const bytes = engine.get("engine.wasm") ?? new Uint8Array();
    for (const [offset, code] of deferredCode ?? []) bytes.set(code, Number(offset));
    const pendingWasm = WebAssembly.compile(bytes);
    const getModuleFactory = new Function(
      `${decoder.decode(engine.get("engine.js"))};return engine.default`,
    );
    const wasm = await pendingWasm;
    /** @type {any} */
    const settings = { API: {}, noInitialRun: Boolean(snapshot), noExitRuntime: true };
    const interpreter = new Interpreter(settings);
    settings.stdin = () => null;
    settings.preRun = [() => interpreter.#prepareFileSystem(library, onLine)];
    await new Promise((resolve, reject) => {
      // Emscripten's hook has no error callback.
      settings.instantiateWasm = (
        /** @type {any} */ imports,
        /** @type {Function} */ onInstance,
      ) => {
        imports.env.Jsv_GetError_import = imports.env.JsvError_Check = () => 0;
        WebAssembly.instantiate(wasm, imports)
          .then((instance) => onInstance(instance, wasm))
          .catch(reject);
      };
      getModuleFactory()(settings).then(resolve, reject);
    });
    interpreter.#initialMemoryBytes = settings.HEAPU8.length;
    if (snapshot) interpreter.#restoreSnapshot(snapshot);
    return interpreter;
  }

  /**
   * @param {ArchiveFiles} library
   * @param {(line: string) => void} onLine
   */
  #prepareFileSystem(library, onLine) {
    const { FS, ENV } = this.module;
    // The build uses the same seed, so that sets of strings have the same order on every visit.
    Object.assign(ENV, {
      HOME: "/home/reader",
      PYTHONPATH: LIBRARY_DIRECTORY,
      PYTHONHASHSEED: "0",
    });
    ENV.PYTHONDONTWRITEBYTECODE = "1";
    FS.mkdirTree(`${LIBRARY_DIRECTORY}/lib-dynload`);
    FS.mkdirTree(ENV.HOME);
    FS.chdir(ENV.HOME);
    this.addFiles(library);
    const device = FS.makedev(90, 0);
    FS.registerDevice(device, {
      /** @type {(stream: unknown, heap: Int8Array, offset: number, length: number) => number} */
      write(_stream, heap, offset, length) {
        onLine(decoder.decode(heap.subarray(offset, offset + length)));
        return length;
      },
    });
    FS.mkdev("/dev/page", device);
  }

  /**
   * Write files to Python's library directory. A name such as `@1024` is a memory address instead.
   * @param {ArchiveFiles} files
   */
  addFiles(files) {
    const { FS } = this.module;
    const createdDirectories = new Set();
    for (const [name, content] of files) {
      if (name.startsWith("@")) {
        this.module.HEAPU8.set(content, Number(name.slice(1)));
        continue;
      }
      const path = `${LIBRARY_DIRECTORY}/${name}`;
      const directory = path.slice(0, path.lastIndexOf("/"));
      if (!createdDirectories.has(directory)) FS.mkdirTree(directory);
      createdDirectories.add(directory);
      FS.writeFile(path, content, { canOwn: true });
    }
  }

  /**
   * Execute Python source in `__main__`. Throws if it raises an exception.
   * @param {string} code
   */
  run(code) {
    const pointer = this.module.stringToNewUTF8(code);
    const status = this.module._PyRun_SimpleString(pointer);
    this.module._free(pointer);
    if (status !== 0) throw new Error(UNCAUGHT_EXCEPTION_MESSAGE);
  }

  /**
   * Call the dispatcher through the C API. With `run`, the browser would have to compile
   * Python's compiler on a return visit, which does not otherwise need it.
   */
  #callDispatcher() {
    const { module } = this;
    const [moduleName, functionName] = ["pysim.kit.worker.dispatch", "handle_request_file"].map(
      module.stringToNewUTF8,
    );
    const dispatcher = module._PyImport_ImportModule(moduleName);
    const result = dispatcher && module._PyObject_CallMethod(dispatcher, functionName, 0, 0);
    for (const pointer of [moduleName, functionName]) module._free(pointer);
    if (!result) module._PyErr_Print();
    for (const object of [dispatcher, result]) module._Py_DecRef(object);
    if (!result) throw new Error(UNCAUGHT_EXCEPTION_MESSAGE);
  }

  /**
   * Pass a request to pysim.kit.worker.dispatch, and return its response.
   * @param {string} request JSON
   * @returns {string} JSON
   */
  call(request) {
    const { FS } = this.module;
    FS.writeFile("/tmp/request", new TextEncoder().encode(request), { canOwn: true });
    this.#callDispatcher();
    return decoder.decode(FS.readFile("/tmp/response"));
  }

  /**
   * Whether a new interpreter could restore this one's memory: it has only the initial memory
   * size, and only the three standard streams are open.
   */
  get canCreateSnapshot() {
    const { HEAPU8, FS } = this.module;
    return HEAPU8.length === this.#initialMemoryBytes && !FS.streams.slice(3).some(Boolean);
  }

  /** Copy the used memory without its all-zero pages, as [page count, page numbers, pages]. */
  createSnapshot() {
    const heap = /** @type {Uint8Array<ArrayBuffer>} */ (this.module.HEAPU8);
    const pageNumbers = [];
    for (let offset = 0; offset < this.module._sbrk(0); offset += PAGE_BYTES) {
      const words = new Int32Array(heap.buffer, offset, PAGE_BYTES / 4);
      let index = 0;
      while (index < words.length && words[index] === 0) index++;
      if (index < words.length) pageNumbers.push(offset / PAGE_BYTES);
    }
    const header = Uint32Array.of(pageNumbers.length, ...pageNumbers);
    const copy = new Uint8Array(header.byteLength + pageNumbers.length * PAGE_BYTES);
    copy.set(new Uint8Array(header.buffer));
    pageNumbers.forEach((pageNumber, index) => {
      const page = heap.subarray(pageNumber * PAGE_BYTES, (pageNumber + 1) * PAGE_BYTES);
      copy.set(page, header.byteLength + index * PAGE_BYTES);
    });
    return copy.buffer;
  }

  /** @param {ArrayBuffer} snapshot */
  #restoreSnapshot(snapshot) {
    const pageNumbers = new Uint32Array(snapshot, 4, new Uint32Array(snapshot, 0, 1)[0]);
    const heap = /** @type {Uint8Array} */ (this.module.HEAPU8);
    // The stack is unused between calls, and zeroing it would commit 10 MB of memory.
    const stackStart = this.module._emscripten_stack_get_end();
    const stackEnd = this.module._emscripten_stack_get_base();
    let restoredBytes = 0;
    pageNumbers.forEach((pageNumber, index) => {
      const offset = 4 + pageNumbers.byteLength + index * PAGE_BYTES;
      heap.fill(0, restoredBytes, Math.min(stackStart, pageNumber * PAGE_BYTES));
      heap.fill(0, Math.max(stackEnd, restoredBytes), pageNumber * PAGE_BYTES);
      heap.set(new Uint8Array(snapshot, offset, PAGE_BYTES), pageNumber * PAGE_BYTES);
      restoredBytes = (pageNumber + 1) * PAGE_BYTES;
    });
  }
}
