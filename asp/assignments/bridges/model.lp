#include "../../bridges.lp".
