import { Host } from "./host/host";
import { mount } from "./page/page";

const host: Host = new Host(mount(document.body, (action) => host.act(action)));
host.start();
