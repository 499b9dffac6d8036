/** The assets, by their unhashed names. coursebook/bundler/bundle.mjs defines it. */
declare const FILES: Record<string, { name: string; size: number; text?: string }>;

interface Stream<T> {
  subscribe(listener: (value: T) => void): unknown;
  next(value: T): void;
}

/** What Material for MkDocs exposes. */
interface Window {
  document$?: Stream<Document>;
  location$?: Stream<URL>;
}

/** A stylesheet that a lazy bundle imports as text. */
declare module "*.css" {
  const text: string;
  export default text;
}
