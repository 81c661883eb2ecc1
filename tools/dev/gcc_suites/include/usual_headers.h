// What most of libstdc++'s tests include. Precompiled, it halves the time that they take; more
// headers would cost each test more than they save.
#include <testsuite_hooks.h>

#include <algorithm>
#include <deque>
#include <fstream>
#include <list>
#include <map>
#include <memory>
#include <set>
#include <sstream>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>
