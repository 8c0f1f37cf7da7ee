#pragma once

#define PATHGRADE_VERSION "0.1.0"
