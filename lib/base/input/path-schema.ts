import { z } from "zod";
import { isSafePath } from "@/lib/base/shared/file-tree";

export const pathSchema = z.string().refine(isSafePath, "is not a valid path");
