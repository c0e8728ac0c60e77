/** Call it before the engine starts. The function that it returns gives the engine's memory, which never shrinks. */
export function watchMemory() {
  let memory;
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    if (!(instance instanceof WebAssembly.Instance)) return instance; // the unpacker, which is given as bytes
    memory = Object.values(instance.exports).find((item) => item instanceof WebAssembly.Memory);
    return instance;
  };
  return () => memory.buffer;
}
