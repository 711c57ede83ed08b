import "./element";
import { fitFrames } from "./frames";

fitFrames();
