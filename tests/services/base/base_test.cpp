#include <stdexcept>

#include <dtc/command.hpp>
#include <dtc/id.hpp>

#include "services/base/box_index.hpp"
#include "services/base/slots.hpp"
#include "services/base/vector_math.hpp"
#include "tests/support/checks.hpp"
#include "tests/support/properties.hpp"

namespace dtc::test {
namespace {

DTC_COMMAND(Add, "add", int);

struct Counter {
  int sum = 0;
  void add(int more) { sum += more; }
};

void add_in_c(void* context, int more) {
  *static_cast<int*>(context) += more;
}

TEST_CASE("a command holds a lambda, a member function, a C function or a functor that only moves") {
  Counter counter;
  must(Add([&](int more) { counter.sum += more; })(1));
  must(Add(&Counter::add, &counter)(10));
  must(Add(add_in_c, static_cast<void*>(&counter.sum))(100));
  must(Add([&, factor = std::make_unique<int>(1000)](int more) { counter.sum += more * *factor; })(1));
  CHECK(counter.sum == 1111);
}

TEST_CASE("a command that throws or fails gives an error that names it") {
  check_error(Add([](int) { throw std::runtime_error("no luck"); })(0), ErrorCode::command_failed,
              "'add' command threw: no luck");
  check_error(Add([](int value) { throw value; })(0), ErrorCode::command_failed,
              "'add' command threw");  // NOLINT
  check_error(Add([](int) { return Error{ErrorCode::bad_file, "torn"}; })(0), ErrorCode::bad_file,
              "'add' command failed: torn");
}

TEST_CASE("an id stays stale when its slot is used again") {
  Slots<Id<Counter>, int> slots;
  const auto first = slots.add(1);
  CHECK(slots.remove(first));
  const auto second = slots.add(2);
  CHECK(second.index == first.index);
  CHECK(slots.find(first) == nullptr);
  CHECK(slots.find({}) == nullptr);
  CHECK(*slots.find(second) == 2);
}

TEST_CASE("the box index finds what a search of all boxes finds") {
  check_property([] {
    const auto any_box = [] {
      const auto coordinate = [] { return *rc::gen::inRange(-400, 400) / 8.0; };
      const auto size = [] { return std::ldexp(*rc::gen::inRange(0, 8), *rc::gen::inRange(-8, 6)); };
      const Vec2 corner{coordinate(), coordinate()};
      return Box2{corner, corner + Vec2{size(), size()}};
    };
    BoxIndex index;
    const Box2 area = any_box();
    std::vector<std::uint64_t> expected;
    for (std::uint64_t i = 0; i < 60; ++i) {
      const Box2 box = any_box();
      index.insert(box, i);
      if (overlap(box, area)) expected.push_back(i);
    }
    std::vector<std::uint64_t> found;
    index.find(area, found);
    std::ranges::sort(found);
    RC_ASSERT(found == expected);
  });
}

TEST_CASE("floats from an origin keep the millimetres of a far position") {
  const auto floats = to_floats({5e6 + 0.001, -5e6 + 2, 300.5}, {5e6, -5e6, 300});
  CHECK(floats[0] == near(0.001, 1e-8));
  CHECK(floats[1] == 2);
  CHECK(floats[2] == 0.5);
}

}  // namespace
}  // namespace dtc::test
