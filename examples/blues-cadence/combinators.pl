% G7 + F7, in bars 9 and 10 of a blues, which both wait for the same C
combine(blues_cadence,          A^d / onto(R^_)    : F,
                                _^s / onto(R^_)    : G,
                                A^d / onto(R^[t])  : F /\ G).

bracketed(blues_cadence).

% A run of conjuncts is bracketed from the left, whichever rules join them.
redundant(blues_cadence,  right,  child(coordination, _)).
redundant(coordination,   right,  child(blues_cadence, _)).
