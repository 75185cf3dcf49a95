export const PUBLIC_HUB = "https://huggingface.co";

export interface HubFile {
  bytes: number;
  /** The hub gives it for large files only. */
  sha256?: string;
  /** Of a small file: git's SHA-1 of its length and content. */
  gitId?: string;
}

export interface HubCheckpoint {
  repository: string;
  revision: string;
  files: Record<string, HubFile>;
}
