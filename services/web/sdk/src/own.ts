/** `Object.hasOwn`, which Safari lacks before 15.4. */
export const hasOwn = (object: object, key: string): boolean => Object.prototype.hasOwnProperty.call(object, key);
