// Carries a certificate from the view that made it to the Check view, which may not be built yet.

/** @type {string | undefined} */
let waiting;
/** @type {((certificate: string) => void) | undefined} */
let receiver;

/** @param {string} certificate */
export function handOver(certificate) {
  if (receiver) receiver(certificate);
  else waiting = certificate;
  location.hash = "#check";
}

/**
 * Returns the certificate that was handed over before there was a receiver, if one was.
 * @param {(certificate: string) => void} receive
 */
export function openInbox(receive) {
  receiver = receive;
  return waiting;
}
