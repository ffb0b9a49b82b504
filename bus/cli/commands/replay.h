#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bus/cli/common_options.h"
#include "bus/cli/terminal.h"

namespace inputbus::cli {

struct ReplayOptions {
  std::vector<std::string> files;
  std::optional<double> speed;  // The default depends on what is reported.
  SourceOptions source;
  ReportOptions report;
  RecordOptions record;
  bool check = false;
};

ExitStatus runReplay(const ReplayOptions& options);

}  // namespace inputbus::cli
