export { SentencePage as default } from "../components/sentence/SentencePage.tsx";
