import { serveJob } from "../worker/serve";
import { verifyChosenFiles } from "./verify-files";

serveJob(verifyChosenFiles);
