// The tests, in one process, so that they run in turn and do not compete for the processor.

import "./mesh";
import "./scenery";
import "./vehicles";
import "./air";
import "./waves";
import "./driving";
import "./earthworks";
import "./queries";
import "./valley";
import "./winter";
import "./weather";
import "./sea";
import "./troubles";
