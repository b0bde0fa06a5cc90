#include "../../light.lp".
