// Stand-ins for your accounts, one for each way that the town can be. They are in memory, and have no passwords.

/**
 * @typedef {object} Account
 * @property {string} id
 * @property {string} label
 * @property {number} age
 * @property {{ communication_restricted?: boolean, multiplayer_restricted?: boolean }} [parental]
 * @property {boolean} [suspended]
 * @property {number} coins
 * @property {string[]} items
 */

const ACCOUNTS = [
  { id: "adult", label: "Adult, 34", age: 34 },
  { id: "teen", label: "Teenager, 14", age: 14 },
  { id: "no-chat", label: "15, chat turned off", age: 15, parental: { communication_restricted: true } },
  { id: "alone", label: "13, multiplayer turned off", age: 13, parental: { multiplayer_restricted: true } },
  { id: "child", label: "Child, 9", age: 9 },
  { id: "suspended", label: "Suspended by the game", age: 21, suspended: true },
];

/** @type {Account[]} */
export const accounts = ACCOUNTS.map((account) => ({ ...account, coins: 12, items: ["common-kite", "vintage-acorn"] }));
