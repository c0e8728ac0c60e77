import { serveTasks } from "../player/tasks/worker.ts";

serveTasks();
