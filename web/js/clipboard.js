// The dialogs' Copy and Print buttons are handled here.
document.addEventListener("click", async ({ target }) => {
  if (target.closest("[data-prints]")) print();
  const id = target.closest("[data-copies]")?.dataset.copies;
  if (!id) return;
  const box = document.getElementById(id);
  const status = box.parentElement.querySelector("[role=status]");
  box.focus();
  box.setSelectionRange(0, box.value.length);
  try {
    await navigator.clipboard.writeText(box.value);
    status.textContent = "Copied.";
  } catch {
    status.textContent = "The clipboard is blocked here. The text is selected: copy it by hand.";
  }
});
