// Style: X-macro over complex numbers.
#include "heuristics.h"
#include <complex.h>
#include <math.h>
#define ALL X(manhattan,creal(z)+cimag(z)) X(euclidean,cabs(z)) X(chebyshev,(creal(z)+cimag(z)+fabs(creal(z)-cimag(z)))/2) X(octile,fabs(creal(z)-cimag(z))+cabs((1+I)*fmin(creal(z),cimag(z))))
#define X(n,e) double heuristic_##n(int dx,int dy) { double complex z=fabs((double)dx)+I*fabs((double)dy); return e; }
ALL
