/** The input covers the whole area, so that a file can be dropped anywhere on it. */
export function FilePicker({ label, onFile }: { label: string; onFile(file: File): void }) {
  function take(input: HTMLInputElement) {
    if (input.files?.[0]) {
      onFile(input.files[0]);
    }
    // Otherwise picking the same file again would fire no event.
    input.value = "";
  }

  return (
    <label class="file-picker">
      {label}
      <input type="file" onChange={(event) => take(event.currentTarget)} />
    </label>
  );
}
