#include "../../reachability.lp".
