#pragma once

#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <sstream>

namespace dtc::test {

/// Checks a RapidCheck property on a fixed sequence of cases.
void check_property(auto&& property, int cases = 100) {
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = cases;
  const rc::detail::TestResult result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata{}, parameters);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  INFO(report.str());
  CHECK(result.is<rc::detail::SuccessResult>());
}

}  // namespace dtc::test
