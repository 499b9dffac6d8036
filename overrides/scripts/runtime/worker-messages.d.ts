// The messages between the page and the workers in entries/workers/. The requests and responses
// that Python handles are in shared/protocol.d.ts; here they are JSON strings.

/** The decompressed assets that an interpreter starts from. */
export type StartBuffers = [
  engine: ArrayBuffer,
  core: ArrayBuffer,
  snapshot?: ArrayBuffer,
  deferredCode?: ArrayBuffer,
];

/** The Python worker's commands. An argument that is an array is transferred, not copied. */
export interface WorkerCommands {
  /** Start the interpreter. The result is a new snapshot, unless one was restored. */
  start: { argument: StartBuffers; result: ArrayBuffer | undefined };
  /** Wait for the cached boot, which the worker begins by itself. */
  confirmCachedBoot: { argument: undefined; result: undefined };
  /** Extract an archive into Python's library directory. */
  addFiles: { argument: [archive: ArrayBuffer]; result: undefined };
  /** Handle `install`, if present, and then `request`. If `install` fails, return its response. */
  call: {
    argument: { install?: string; request: string };
    result: { isInstalled: boolean; response: string };
  };
  /** Copy the interpreter's memory, if a new interpreter could restore it. */
  createSnapshot: { argument: undefined; result: ArrayBuffer | undefined };
}

export type CommandName = keyof WorkerCommands;
export type CommandArgument<Name extends CommandName> = WorkerCommands[Name]["argument"];
export type CommandResult<Name extends CommandName> = WorkerCommands[Name]["result"];

/** From the page to the Python worker, which runs commands in order. */
export interface CommandMessage<Name extends CommandName = CommandName> {
  command: Name;
  argument: CommandArgument<Name>;
}

/** From the Python worker: any number of "line" messages, then "result" or "crash", per command. */
export type WorkerMessage =
  | { type: "line"; line: string }
  | { type: "result"; result: CommandResult<CommandName> }
  | { type: "crash"; reason: "crashed" | "outdated"; detail: string };

/** From the page to the unpack worker: a chunk of xz data, or null after the last chunk. */
export type UnpackInput = Uint8Array<ArrayBuffer> | null;

/** The unpack worker's only message: the decompressed data, or null if the input is corrupt. */
export type UnpackOutput = ArrayBuffer | null;
