// If the server goes while the page is loading, the page loads again once it is back. This is no
// module, since one missing file keeps all modules from running.

{
  const RETRY_MS = 2000;
  const retry = () => setTimeout(() => fetch('/', { cache: 'no-store' }).then(({ ok }) => (ok ? location.reload() : retry()), retry), RETRY_MS);
  const onError = (/** @type {Event} */ { target }) => {
    if (!(target instanceof HTMLScriptElement || (target instanceof HTMLLinkElement && target.rel === 'stylesheet'))) return;
    removeEventListener('error', onError, true);
    retry();
  };
  addEventListener('error', onError, true);
}
