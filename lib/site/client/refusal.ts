export interface Action {
  label: string;
  run(): void;
}

/** Why a dropped file is not shown, and what the user can do about it with a click. */
export interface Refusal {
  message: string;
  actions?: Action[];
}
