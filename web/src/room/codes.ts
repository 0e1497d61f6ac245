/** The code that was meant, whatever its letter case, width or spacing, or in a pasted link. */
export function readCode(typed: string): string {
  // Chat apps add a slash, a query or a fragment to a link.
  const [address = ""] = typed.normalize("NFKC").split(/[?#]/);
  const parts = address.replace(/[\s-]/g, "").split("/");
  return (parts.filter(Boolean).at(-1) ?? "").toUpperCase();
}

export function spacedCode(code: string): string {
  return `${code.slice(0, 3)} ${code.slice(3)}`;
}
