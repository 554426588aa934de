#pragma once

// Trials that spoil each argument of each function in turn. A bench has one good call of every function, in
// `calls()`. The asan preset also sees any byte that is read amiss.

#include <algorithm>
#include <set>
#include <sstream>

#include "tests/capi/c_host.hpp"
#include "tests/capi/call.hpp"
#include "tests/support/files.hpp"

namespace dtc::test {

using Kind = Argument::Kind;

/// Runs a trial, on a new bench, for each argument of these kinds. Returns how many there were.
template <class Bench>
int for_each_argument(const std::set<Kind>& kinds,
                      const std::function<void(Bench&, Call&, Argument&)>& trial) {
  const std::vector<Call> all = Bench().calls();
  int trials = 0;
  for (std::size_t i = 0; i < all.size(); ++i) {
    for (std::size_t place = 0; place < all[i].arguments.size(); ++place) {
      if (!kinds.contains(all[i].arguments[place].kind)) continue;
      INFO("argument ", place + 1, " of ", all[i].name);
      Bench bench;
      Call call = bench.calls()[i];
      trial(bench, call, call.arguments[place]);
      ++trials;
    }
  }
  return trials;
}

inline std::size_t size_of(const Argument& sized) {
  return *sized.get<const std::size_t*>();
}

/// Points the argument at exactly so many bytes: its struct's, and then zeros. They claim to be `size` long.
inline std::byte* resize(Argument& sized, std::size_t bytes, std::size_t size) {
  const auto copy = std::make_shared<std::vector<std::byte>>(bytes);
  std::memcpy(copy->data(), sized.get<const void*>(), std::min(bytes, size_of(sized)));
  std::memcpy(copy->data(), &size, sizeof size);
  sized.set(copy->data());
  sized.pointee = copy;
  return copy->data();
}

/// The bench calls every function of the headers' text that returns a status, and each call succeeds.
template <class Bench>
void check_every_call(const std::string& headers) {
  std::set<std::string> declared;
  std::istringstream lines(headers);
  const std::string start = "dtc_status ";
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(start)) declared.insert(line.substr(start.size(), line.find('(') - start.size()));
  }
  declared.erase("dtc_fail");

  const std::size_t count = Bench().calls().size();
  for (std::size_t i = 0; i < count; ++i) {
    Bench bench;
    const Call call = bench.calls()[i];
    const dtc_status status = call();
    INFO(call.name, ": ", std::string(dtc_last_error()));
    CHECK(status == DTC_OK);
    CHECK(declared.erase(call.name) == 1);
  }
  for (const std::string& name : declared) FAIL_CHECK(name, " is missing from the bench");
}

template <class Bench>
int check_null_pointers() {
  const auto trial = [](Bench&, Call& call, Argument& pointer) {
    if (pointer.may_be_null) return;
    const Argument sound = pointer;
    pointer.set(nullptr);
    check_status(call(), DTC_INVALID_ARGUMENT, "' is null");
    pointer = sound;
    ok(call());
  };
  return for_each_argument<Bench>({Kind::pointer, Kind::sized_input, Kind::sized_output}, trial);
}

template <class Bench>
int check_impossible_counts() {
  return for_each_argument<Bench>({Kind::count}, [](Bench&, Call& call, Argument& count) {
    count.set(SIZE_MAX);
    check_status(call(), DTC_INVALID_ARGUMENT, "cannot hold");
  });
}

template <class Bench>
int check_impossible_sizes() {
  return for_each_argument<Bench>(
      {Kind::sized_input, Kind::size}, [](Bench&, Call& call, Argument& argument) {
        for (const std::size_t size : std::array<std::size_t, 5>{0, 1, 21, 1U << 20U, SIZE_MAX}) {
          if (argument.kind == Kind::size) {
            argument.set(size);
          } else {
            resize(argument, sizeof size, size);
          }
          check_status(call(), DTC_INVALID_ARGUMENT, "give its sizeof");
        }
      });
}

template <class Bench>
int check_longer_structs() {
  return for_each_argument<Bench>({Kind::sized_input}, [](Bench&, Call& call, Argument& sized) {
    const std::size_t size = size_of(sized) + 16;
    std::byte& last = resize(sized, size, size)[size - 1];
    last = std::byte{1};
    check_status(call(), DTC_INVALID_ARGUMENT, "sets a field beyond");
    last = {};
    ok(call());
  });
}

/// All of those, for an adapter's header.
template <class Bench>
void check_misuse(const std::filesystem::path& header) {
  check_every_call<Bench>(read_file(header));
  CHECK(check_null_pointers<Bench>() > 0);
  check_impossible_counts<Bench>();
  CHECK(check_impossible_sizes<Bench>() > 0);
  CHECK(check_longer_structs<Bench>() > 0);
}

/// A handle that goes with the object.
template <class Handle, void (*destroy)(Handle*)>
struct Owned {
  Owned() = default;
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { destroy(handle); }
  operator Handle*() const { return handle; }

  Handle* handle = nullptr;
};

}  // namespace dtc::test
