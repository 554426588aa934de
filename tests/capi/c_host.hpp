#pragma once

// The least that a test needs to be a host through dtc.h.

#include <doctest/doctest.h>

#include <memory>
#include <string>

#include <dtc/dtc.h>

namespace dtc::test {

/// Ends the test case, with the message, unless the call succeeded.
inline void ok(dtc_status status) {
  if (status != DTC_OK) FAIL("status ", status, ": ", std::string(dtc_last_error()));
}

inline void check_status(dtc_status status, dtc_status expected, const std::string& words) {
  const std::string message = dtc_last_error();
  INFO("expected an error with '", words, "', and the last is: ", message);
  CHECK(status == expected);
  CHECK(message.find(words) != std::string::npos);
}

/// What a defaults function gives.
template <class C>
C by(dtc_status (*defaults)(C*, size_t)) {
  C c;
  ok(defaults(&c, sizeof c));
  return c;
}

/// A local core that goes with the object.
class CCore {
 public:
  explicit CCore(const dtc_settings& settings = by(dtc_default_settings)) {
    ok(dtc_create(&settings, &core_));
  }
  CCore(const CCore&) = delete;
  CCore& operator=(const CCore&) = delete;
  ~CCore() { dtc_destroy(core_); }

  operator dtc_core*() const { return core_; }

  /// Of 1 kg, dug to the end.
  void make_crater(dtc_vec2 at) const {
    const dtc_explosion explosion{sizeof explosion, at, 1};
    ok(dtc_detonate(core_, &explosion));
    dtc_statistics statistics{};
    do {
      ok(dtc_update(core_, 0.01));
      ok(dtc_get_statistics(core_, &statistics, sizeof statistics));
    } while (statistics.pending_work > 0);
  }

  double height(dtc_vec2 at) const {
    double height = 0;
    ok(dtc_height(core_, at, &height));
    return height;
  }

  std::string digest() const {
    char text[DTC_DIGEST_SIZE];
    ok(dtc_digest(core_, text, sizeof text));
    return text;
  }

 private:
  dtc_core* core_ = nullptr;
};

}  // namespace dtc::test
