import { create } from "zustand";

/** All that the sentence page knows of training, whose code is fetched when the dialog first opens. */
interface LearningStatus {
  isOpen: boolean;
  /** Dropped on the page, for the dialog to take. */
  waiting: File[];
  /** What is running, and the share of it that is done. */
  running: { title: "Training" | "Studying"; share: number } | null;
}

export const useLearningStatus = create<LearningStatus>(() => ({ isOpen: false, waiting: [], running: null }));

export function openLearning(waiting: File[] = []): void {
  useLearningStatus.setState({ isOpen: true, waiting });
}
