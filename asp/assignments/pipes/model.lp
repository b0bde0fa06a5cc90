#include "../../pipes.lp".
