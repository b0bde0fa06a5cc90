"""Loading logic programs and running clingo, in this process or in a killable one."""
