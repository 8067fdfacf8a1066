// A file reaches the player as a download, or through the share sheet.

// Chromium's share sheet takes only some types of file, and JSON is not among them.
const asPlainText = (name, text) =>
  new File([text], name.replace(/\.json$/, ".txt"), { type: "text/plain" });

document.documentElement.toggleAttribute(
  "data-can-share",
  navigator.canShare?.({ files: [asPlainText("backup.json", "{}")] }) === true,
);

export async function handOver({ download: name, type, text, way }) {
  if (way === "share") {
    try {
      return await navigator.share({ files: [asPlainText(name, text)] });
    } catch (error) {
      // The player closed the sheet. After any other failure they still need the file.
      if (error.name === "AbortError") return;
    }
  }
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
