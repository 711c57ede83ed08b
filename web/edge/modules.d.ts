// `make edge` puts the modules beside the bundled worker.
declare module "*.wasm" {
  const compiled: WebAssembly.Module;
  export default compiled;
}
