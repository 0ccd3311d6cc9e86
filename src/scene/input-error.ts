/** A fault in what the user gave us. Its message is short, names the cause and the place, and is shown as it is. */
export class InputError extends Error {
  override readonly name = 'InputError';
}
