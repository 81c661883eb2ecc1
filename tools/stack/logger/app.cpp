// A small data logger, written with the standard library and no thought for `hinoki stack`.
#include "app.h"

#include <t_services.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <map>
#include <memory>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "kernel_id.h"

namespace {

struct Sensor {
  virtual ~Sensor() = default;
  virtual int read() = 0;
};

struct Ramp : Sensor {
  int read() override { return level = (level + 37) % 101; }
  int level = 0;
};

struct Filter {
  virtual ~Filter() = default;
  virtual int next() = 0;
};

struct Smoother : Filter {
  int next() override { return mean = (mean + sensor->read()) / 2; }
  std::unique_ptr<Sensor> sensor = std::make_unique<Ramp>();
  int mean = 0;
};

struct Report {
  std::string title;
  std::vector<int> values;
};

std::vector<std::unique_ptr<Filter>> filters;
std::function<void(const Report&)> publish;
std::function<std::string(int)> band_of;

int descending(const void* left, const void* right) {
  return *static_cast<const int*>(right) - *static_cast<const int*>(left);
}

bool is_louder(int left, int right) { return left > right; }

void print(const Report& report) {
  std::vector<int> by_level = report.values;
  std::sort(by_level.begin(), by_level.end(), is_louder);
  std::map<std::string, std::set<int>> bands;
  for (const int value : by_level) bands[band_of(value)].insert(value);
  const auto copy = bands;
  for (const auto& [band, values] : copy) {
    std::ostringstream line;
    line << report.title << ' ' << std::setw(6) << band << std::setw(200) << values.size();
    std::cout << line.str().substr(0, 12) << ' ' << std::fixed << *values.begin() / 3.0
              << std::endl;
  }
}

void save_settings(const char* line) {
  int count = 0;
  double gain = 0;
  std::sscanf(line, "%d %lf", &count, &gain);  // NOLINT(cert-err34-c)
  const std::time_t now = count;
  char date[32];
  std::strftime(date, sizeof date, "%c", std::gmtime(&now));
  std::ofstream("settings") << date << std::to_string(gain);
}

}  // namespace

void sample() {
  filters.push_back(std::make_unique<Smoother>());
  for (;;) {
    for (const auto& filter : filters) snd_dtq(READINGS, reinterpret_cast<VP_INT>(filter->next()));
    dly_tsk(1);
  }
}

void write_reports() {
  publish = [next = std::function<void(Report)>(print)](const Report& report) { next(report); };
  band_of = [limit = 50](int value) { return value < limit ? "low" : std::to_string(value / 10); };
  Report report{"level", {}};
  while (report.values.size() < 8) {
    VP_INT reading = nullptr;
    rcv_dtq(READINGS, &reading);
    report.values.push_back(reinterpret_cast<std::intptr_t>(reading));
  }
  std::sort(report.values.begin(), report.values.end());
  std::qsort(report.values.data(), report.values.size(), sizeof(int), descending);
  publish(report);
  try {
    std::cout << report.values.at(report.values.front());
  } catch (const std::out_of_range& error) {
    std::cerr << error.what() << '\n';
  }
  std::istringstream settings("12 3.5 end");
  int count = 0;
  double gain = 0;
  std::string word;
  settings >> count >> gain >> word;
  save_settings(settings.str().c_str());
  kernel_exit();
}
