"""The ways in which one function of a generated program reaches the next.

In their text NEXT is that function, DECOY is a small one, and HELPER stands for a random
attribute. UNIQUE is a name that no other hop has. `zero` and `one` are volatile, so the compiler
cannot tell which is called.
"""
import dataclasses
import enum


class Reach(enum.Enum):
    NAMED = "the call names its callee"
    NARROW = "the analysis should find a small set of callees"
    WIDE = "any callback may be the callee"
    SHARED = "other cases' calls may lead to its callee too"


@dataclasses.dataclass(frozen=True)
class Hop:
    name: str
    reach: Reach
    declarations: str
    body: str
    suits_handlers: bool


HOPS: list[Hop] = []


def hop(name: str, reach: Reach, declarations: str, body: str) -> None:
    uses_heap = any(word in declarations + body for word in ("new ", "try", "map<", "atexit", "Once"))
    HOPS.append(Hop(name, reach, declarations, body, not uses_heap and "thread_" not in declarations))


NAMED, NARROW, WIDE, SHARED = Reach.NAMED, Reach.NARROW, Reach.WIDE, Reach.SHARED
CLASSES = """
struct Base { SLOTS virtual void act() { DECOY(); } virtual void other() { sink = 1; } };
struct Derived : Base { void act() override { NEXT(); } };
Base plain; Derived special; Base* volatile chosen = &special; Base* volatile spare = &plain;
"""
OPERATIONS = """
struct Device; struct Operations { WORDS void (*close)(Device*); };
struct Device { const Operations* operations; };
void close_it(Device*) { NEXT(); } void ignore(Device*) { DECOY(); }
"""
COROUTINE = """
struct Job { struct promise_type {
  Job get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
  std::suspend_always initial_suspend() { return {}; }
  std::suspend_always final_suspend() noexcept { return {}; }
  void return_void() {} void unhandled_exception() {} }; std::coroutine_handle<> handle; };
Job start_job() { NEXT(); co_return; }
"""
CALL = "HELPER void call(Action action) { action(); AFTER }"

hop("direct", NAMED, "", "NEXT();")
hop("repeated", NAMED, "", "int a = one, b = one, c = one, d = one, e = one, f = one; char text[8];"
    "for (int i = 0; i < one; ++i) { keep(text); DECOY(); NEXT(); DECOY(); sink = a++ * b++ + c++ * d++"
    " + e++ * f++; keep(text); }")
hop("switch", NAMED, "", "switch (one + 4) { case 0: DECOY(); break; case 1: sink = 3; break;"
    "case 2: sink = zero; break; case 3: keep(nullptr); break; case 4: sink = sink + 7; break;"
    "case 5: NEXT(); break; case 6: sink = -one; break; }")
hop("computed goto", NAMED, "", "static void* const labels[] = {&&small, &&large}; goto *labels[one];"
    "small: DECOY(); return; large: NEXT();")
hop("catch", NAMED, "", "try { fail(); } catch (int) { NEXT(); }")
hop("catch by base", NAMED, "struct Error {}; struct Timeout : Error {};"
    "HELPER void time_out() { if (one) throw Timeout(); }",
    "try { time_out(); } catch (int) { DECOY(); } catch (const Error&) { NEXT(); }")
hop("rethrow", NAMED, "HELPER void pass_on() { try { fail(); } catch (...) { DECOY(); throw; } }",
    "try { pass_on(); } catch (...) { NEXT(); }")
hop("unwinding", NAMED, "struct Guard { bool armed = true; ~Guard() { if (armed) NEXT(); } };"
    "HELPER void guarded() { Guard guard; fail(); guard.armed = false; }",
    "try { guarded(); } catch (int) {}")
hop("sort", NAMED, "", "int items[] = {one, zero}; bool first = true; std::sort(items, items + 1 + one,"
    "[&](int a, int b) { if (first) NEXT(); first = false; return a < b; });")
hop("map", NAMED, "struct Key { int n; ~Key() { if (n == 9) NEXT(); } };",
    "std::map<int, Key> keys; for (int i = 0; i < 9 * one; ++i) keys[i].n = i + 1;")

hop("argument", NARROW, CALL, "call(DECOY); call(NEXT);")
hop("argument passed on", NARROW, CALL + "HELPER void relay(int n, Action a) { sink = n; call(a); }",
    "relay(1, one ? NEXT : DECOY);")
hop("argument on the stack", NARROW,
    "HELPER void call(int a, int b, int c, int d, Action e, Action f) { sink = a + b + c + d; e(); f(); }",
    "call(one, 2, 3, 4, DECOY, NEXT);")
hop("callback with a callback", SHARED, CALL + "HELPER void apply(void (*f)(Action), Action a) { f(a); "
    "AFTER }",
    "apply(call, NEXT);")
hop("result", NARROW, "HELPER Action pick() { return one ? NEXT : DECOY; }", "pick()();")
hop("choice", NARROW, "", "Action action = DECOY; if (one) action = NEXT; keep(nullptr); action();")
hop("virtual", NARROW, CLASSES + "HELPER void use(Base& base) { base.act(); AFTER }", "use(*chosen);")
hop("virtual member", NARROW, CLASSES + "struct Owner { WORDS Base* base; HELPER void use() { base->act(); "
    "} };",
    "Owner owner; owner.base = chosen; owner.use();")
hop("second base", NARROW, CLASSES + "struct First { virtual void first() { DECOY(); } int n; };"
    "struct Both : First, Base { void act() override { NEXT(); } } both; Base* volatile second = &both;",
    "second->act();")
hop("virtual base", NARROW, CLASSES + "struct Left : virtual Base {};"
    "struct Right : virtual Base { void act() override { NEXT(); } };"
    "struct Bottom : Left, Right {}; HELPER void use(Left* left) { left->act(); }",
    "Bottom bottom; use(&bottom);")
hop("virtual in a constructor", NARROW, "struct Base; void use(Base*);"
    "struct Base { Base() { use(this); } virtual void act() { NEXT(); } };"
    "struct Derived : Base { void act() override { DECOY(); } };"
    "HELPER void use(Base* base) { base->act(); }", "Derived object; keep(&object);")
hop("virtual destructor", NARROW, "struct Base { SLOTS virtual ~Base() {} };"
    "struct Derived : Base { ~Derived() override { NEXT(); } };"
    "HELPER Base* make() { return one ? new Derived : new Base; }", "std::unique_ptr<Base> owner(make());")
hop("twin virtual calls", NARROW, CLASSES + "struct Twin { SLOTS virtual void act() { DECOY(); } } twin;"
    "Twin* volatile other = &twin; HELPER void use(Twin* t) { t->act(); } HELPER void use(Base* b) { "
    "b->act(); }",
    "if (zero) use(other); else use(chosen);")
hop("merged virtual calls", NARROW, CLASSES + "struct Twin { SLOTS virtual void act() { DECOY(); } } twin;"
    "Twin* volatile other = &twin; HELPER void use(Twin* t, Base* b) { if (zero) t->act(); else b->act(); "
    "AFTER }",
    "use(other, chosen);")
hop("visit of twin classes", NARROW, "struct Left { virtual void act() { DECOY(); } } left;"
    "struct Right { virtual void act() { NEXT(); } } right; using Before = std::variant<Right*, Left*>;"
    "using After = std::variant<Left*, Right*>; template <class V> [[gnu::noipa]] void use(V& v) {"
    "std::visit([](auto* p) { p->act(); }, v); sink = 0; }",
    "Before before = &left; After after = &left; use(before); use(after);"
    "before = &right; after = &right; use(before); use(after);")
hop("std::function", NARROW, "struct Tag {}; HELPER void call(const std::function<void(Tag)>& f) { f({}); "
    "AFTER }",
    "call([](Tag) { NEXT(); });")
hop("std::function of a local type", NARROW, "namespace { struct Tag {}; std::function<int(Tag*)> f; }",
    "f = [n = one](Tag*) { NEXT(); return n; }; keep(&f); sink = f(nullptr);")
hop("twin std::functions", NARROW, "struct Left; struct Right; using F = std::function<void(Left*)>;"
    "using G = std::function<void(Right*)>; HELPER void call(F& f) { f(nullptr); } "
    "HELPER void call(G& g) { g(nullptr); }",
    "F f = [](Left*) { DECOY(); }; G g = [](Right*) { NEXT(); }; keep(&f); keep(&g); if (zero) call(f); "
    "else call(g);")
hop("std::function of a C function's type", NARROW, 'extern "C" HELPER void UNIQUE() { struct Tag {};'
    "std::function<void(Tag)> f = [](Tag) { NEXT(); }; auto* volatile place = &f; (*place)({}); }",
    "UNIQUE();")
hop("std::function that is replaced", NARROW, "struct Tag {}; using F = std::function<void(Tag)>;"
    "HELPER void replace(F& f) { f = [](Tag) { NEXT(); }; }",
    "F f = [](Tag) { DECOY(); }; replace(f); f({});")
hop("static constructor", NARROW, "struct Once { Once() { NEXT(); } };", "static Once once; keep(&once);")
hop("qsort", NARROW, "int compare(const void*, const void*) { NEXT(); return 0; }",
    "int items[] = {one, zero}; std::qsort(items, 2, sizeof(int), compare);")
hop("bsearch", NARROW, "int compare(const void*, const void*) { NEXT(); return 0; }",
    "static int item; keep(std::bsearch(&item, &item, one, sizeof item, compare));")

hop("variable", WIDE, "Action volatile hook = NEXT;", "hook();")
hop("setter", WIDE, "STATIC Action hook = DECOY; HELPER void set(Action a) { hook = a; }",
    "if (one) set(NEXT); keep(nullptr); hook();")
hop("getter", WIDE, "STATIC Action hook; HELPER Action get() { return hook; }",
    "hook = one ? NEXT : DECOY; keep(nullptr); get()();")
hop("variable set through a pointer", WIDE, "STATIC Action hook = DECOY; Action* volatile place = &hook;",
    "*place = NEXT; keep(nullptr); hook();")
hop("copied variable", WIDE, "STATIC Action volatile from = NEXT; STATIC Action volatile to = DECOY;",
    "to = from; to();")
hop("thread-local variable", WIDE, "thread_local Action hook;", "hook = NEXT; keep(nullptr); hook();")
hop("table", WIDE, "const struct { int id; Action run; } commands[] = {{1, DECOY}, {2, NEXT}};",
    "commands[one].run();")
hop("table with an offset", WIDE, "STATIC Action before[2] = {DECOY, DECOY}, table[2] = {DECOY, DECOY},"
    "after[2] = {DECOY, DECOY};", "if (zero) before[0] = after[0] = nullptr; volatile int i = 2;"
    "table[i - 2] = NEXT; keep(nullptr); before[0](); after[0](); table[0]();")
hop("local table", WIDE, "", "Action table[] = {DECOY, NEXT, DECOY}; table[one]();")
hop("heap", WIDE, "struct Job { WORDS Action run; }; HELPER void finish(Job* job) { job->run(); "
    "delete job; }",
    "Job* job = new Job; job->run = NEXT; finish(job);")
hop("operations", WIDE, OPERATIONS + "HELPER void close(Device* d) { d->operations->close(d); AFTER }",
    "static Operations table; table.close = one ? close_it : ignore; Device device{&table}; close(&device);")
hop("container_of", WIDE, "struct Request { Action done; WORDS int node; }; HELPER void submit(int* node) {"
    "reinterpret_cast<Request*>(reinterpret_cast<char*>(node) - offsetof(Request, node))->done = NEXT; }",
    "Request request; request.done = DECOY; submit(&request.node); request.done();")
hop("downcast", WIDE, "struct Head { Action done; WORDS }; struct Link { int n; }; "
    "struct Item : Head, Link {};"
    "HELPER void submit(Link* link) { static_cast<Item*>(link)->done = NEXT; }",
    "Item item; item.done = DECOY; submit(&item); item.done();")
hop("result by pointer", WIDE, "HELPER void pick(Action* out) { *out = NEXT; }",
    "Action action = DECOY; pick(&action); action();")
hop("pair as result", WIDE, "struct Pair { int n; Action run; }; HELPER Pair pick() { return {one, NEXT}; }",
    "pick().run();")
hop("structure as argument", WIDE, "struct Job { WORDS Action run; }; HELPER void call(Job job) { "
    "job.run(); AFTER }",
    "Job job{}; job.run = NEXT; call(job);")
hop("variable arguments", WIDE, "void call(int n, ...) { va_list list; va_start(list, n);"
    "while (n-- > 0) va_arg(list, Action)(); va_end(list); }", "call(5, DECOY, DECOY, DECOY, DECOY, NEXT);")
hop("integer", WIDE, "volatile std::uintptr_t hidden;",
    "hidden = reinterpret_cast<std::uintptr_t>(NEXT) ^ one << 4;"
    "reinterpret_cast<Action>(hidden ^ 16)();")
hop("bytes", WIDE, "struct [[gnu::packed]] Packet { char kind; Action run; }; Packet packet;",
    "packet.run = NEXT; keep(nullptr); Packet copy; std::memcpy(&copy, &packet, 4 + one); copy.run();")
hop("longjmp", WIDE, "std::jmp_buf back; HELPER void leave() { std::longjmp(back, 1); }",
    "Action volatile action = DECOY; if (setjmp(back) == 0) { action = NEXT; leave(); } action();")
hop("changed before a throw", WIDE, "", "Action action = DECOY; try { keep(nullptr); "
    "if (one) action = NEXT; fail(); action = DECOY; }"
    "catch (int) {} action();")
hop("member pointer", WIDE, "struct Menu { void small() { DECOY(); } void large() { NEXT(); } };"
    "void (Menu::*volatile item)() = &Menu::large;", "Menu menu; if (zero) item = &Menu::small; "
    "(menu.*item)();")
hop("virtual member pointer", WIDE, CLASSES + "HELPER void use(Base* base, void (Base::*f)()) { "
    "(base->*f)(); AFTER }",
    "use(chosen, one ? &Base::act : &Base::other);")
hop("std::invoke", WIDE, CLASSES, "Base* all[] = {spare, chosen}; std::ranges::for_each(all, &Base::act);")
hop("virtual through void*", WIDE, CLASSES + "struct Twin { SLOTS virtual void act() { DECOY(); } };"
    "HELPER void use(void* data) { auto* twin = static_cast<Twin*>(data); if (zero) twin->act();"
    "else static_cast<Base*>(data)->act(); if (zero) keep(twin); }", "use(chosen);")
hop("virtual or operations", WIDE, CLASSES + OPERATIONS + "HELPER void use(Base* base, Device* d) {"
    "if (zero) base->act(); else d->operations->close(d); AFTER }",
    "static Operations table; table.close = close_it; Device device{&table}; use(spare, &device);")
hop("object in a buffer", WIDE, CLASSES + "alignas(8) char buffer[16];",
    "std::construct_at(reinterpret_cast<Derived*>(buffer)); keep(buffer);"
    "std::launder(reinterpret_cast<Base*>(buffer))->act();")
hop("std::function of a pointer", WIDE, "struct Tag {}; void run(Tag) { NEXT(); }",
    "std::function<void(Tag)> f = run; keep(&f); f({});")
hop("std::function of a lambda's address", WIDE, "struct Tag { int n; }; enum Mode { fast };",
    "std::function<Tag(Tag&, Mode)> f = +[](Tag& tag, Mode) { NEXT(); return tag; }; keep(&f); Tag tag{};"
    "f(tag, fast);")
hop("sort by a pointer", WIDE, "bool first; template <class T> auto is_less(const T& a, T b) {"
    "if (first) NEXT(); first = false; return a < b; } bool (*volatile order)(const long&, long) = is_less;",
    "long items[] = {one, zero}; first = true; std::sort(items, items + 1 + one, +order);")
hop("std::invoke or a pointer", WIDE, "void (*volatile left)(int) = [](int) { DECOY(); }; "
    "int (*volatile right)(char*) = [](char*) { NEXT(); return 0; };"
    "HELPER void use() { if (zero) std::invoke(+left, 0); else right(nullptr); AFTER }", "use();")
hop("std::bind", WIDE, CLASSES + "struct Tag {};",
    "std::function<void(Tag)> f = std::bind(&Derived::act, &special); keep(&f); f({});")
hop("std::function or a pointer", WIDE, "struct Tag; using F = std::function<void(Tag*)>;"
    "struct Like { int words[3]; void (*run)(Like*, Tag**); }; void run(Like*, Tag**) { NEXT(); }"
    "HELPER void use(F& f, Like* like) { Tag* tag = nullptr; if (zero) f(tag); else like->run(like, &tag); }",
    "F f = [](Tag*) { DECOY(); }; Like like{{}, run}; use(f, &like);")
hop("a pointer or std::function", WIDE, "struct Tag; using F = std::function<void(Tag*)>;"
    "struct Like { int words[3]; void (*run)(Like*, Tag**); }; void run(Like*, Tag**) { DECOY(); }"
    "HELPER void use(F& f, Like* like) { Tag* tag = nullptr; if (zero) like->run(like, &tag); else f(tag); }",
    "F f = [](Tag*) { NEXT(); }; Like like{{}, run}; use(f, &like);")
hop("a library's function that is replaced", WIDE, "struct Pool { void (*release)(void*); };"
    "void release(void*) { NEXT(); } HELPER void take_over(Pool* pool) { if (one) pool->release = release; }",
    "Pool pool{::operator delete}; keep(&pool); take_over(&pool); pool.release(nullptr);")
hop("std::visit", WIDE, "template <int N> struct Event {}; template <int... N> using Any = "
    "std::variant<Event<N>...>; struct Visitor { void operator()(Event<12>) { NEXT(); } "
    "template <int N> void operator()(Event<N>) { sink = N; } };",
    "Any<0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12> event = Event<12>(); keep(&event);"
    "std::visit(Visitor(), event);")
hop("a name that the SDK has too", WIDE, "Action volatile hook = NEXT; [[gnu::noipa]] void write_log() { "
    "hook(); AFTER }",
    "write_log();")

hop("atexit too", SHARED, "Action volatile kept; volatile bool armed; void close() { if (armed) NEXT(); }"
    "HELPER void on_close(Action a) { kept = a; std::atexit(a); }",
    "on_close(close); armed = true; kept(); armed = false;")
hop("earlier new-handler", SHARED, "void handler() { NEXT(); }",
    "std::set_new_handler(handler); std::set_new_handler(nullptr)();")
hop("exception's destructor", SHARED, "struct Error { ~Error() { NEXT(); } };",
    "try { if (one) throw Error(); } catch (Error&) {}")
hop("std::function's capture", SHARED, "struct Held { bool armed = false; Held() = default; "
    "Held(const Held&) : armed(one) {} ~Held() { if (armed) NEXT(); } };",
    "std::function<void(Held*)> f; { const Held held; f = [held](Held*) {}; } keep(&f);")
hop("shared_ptr's deleter", SHARED, "",
    "std::shared_ptr<void> owner(nullptr, [](void*) { NEXT(); }); keep(&owner);")
hop("coroutine", SHARED, COROUTINE, "const auto handle = start_job().handle; keep(&handle); handle.resume(); "
    "handle.destroy();")
hop("a pointer or a coroutine", SHARED, COROUTINE + "struct Like { void (*run)(Like*); }; "
    "void run(Like*) { DECOY(); } HELPER void use(std::coroutine_handle<> handle, Like* like) {"
    "if (one) handle.resume(); else like->run(like); AFTER }",
    "Like like{run}; const auto handle = start_job().handle; use(handle, &like); handle.destroy();")
hop("common std::function", SHARED, "", "std::function<void()> f = [] { NEXT(); }; keep(&f); f();")
