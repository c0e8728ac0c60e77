/** Takes either alphabet, with or without padding. */
export function fromBase64(text: string): Uint8Array {
  if (typeof Buffer === "function") return Buffer.from(text, "base64"); // Node 20's atob is slow
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** In the alphabet for URLs, without padding. */
export function toBase64(bytes: Uint8Array): string {
  let binary = "";
  for (const byte of bytes) binary += String.fromCharCode(byte);
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
