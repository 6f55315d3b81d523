// Runs before the page is drawn. The HTML holds the opening example, which must not pass for a link or for saved work.
{
  const hasWork = (storage) => {
    try {
      return window[storage].getItem("armorlab:work") !== null;
    } catch {
      return false; // Storage is blocked, so nothing is saved.
    }
  };
  if (/^#s(=|%3D)/.test(location.hash)) document.documentElement.dataset.restoring = "link";
  else if (hasWork("sessionStorage") || hasWork("localStorage")) document.documentElement.dataset.restoring = "work";
}
