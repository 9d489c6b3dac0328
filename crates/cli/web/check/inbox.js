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
 * It gets at once what was handed over before there was a receiver.
 * @param {(certificate: string) => void} receive
 */
export function openInbox(receive) {
  receiver = receive;
  if (waiting !== undefined) receive(waiting);
  waiting = undefined;
}
