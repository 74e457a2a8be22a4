:- module(keys,
          [ tonic_mode/3,       % +Chord, +Tonic, -Mode
            expected_mode/2,    % +Chords, -Mode
            local_keys/3,       % +Home, +Stays, -Keys
            numeral/3           % +Chord, +Tonic, -Numeral
          ]).

/** <module> Local keys and Roman numerals

The grammar knows tonics, and a musician speaks of keys. Not every tonic is a
new key: the IV of a blues is not. A key is key(Root, Mode), major or minor.
*/

:- use_module(pitch).
:- use_module(chords).

%!  tonic_mode(+Chord, +Tonic, -Mode) is det.
%
%   Chord, or the tonic that it stands for, is minor if it holds the minor third.

tonic_mode(chord(Root, Type, _, _), Tonic, Mode) :-
    chord_type(Type, Third, Fifth, _),
    above(Tonic, 3, MinorThird),
    interval(Root, MinorThird, Semitones),
    (   memberchk(Semitones, [0, Third, Fifth])
    ->  Mode = minor
    ;   Mode = major
    ).

%!  expected_mode(+Chords, -Mode) is det.
%
%   The mode that an open cadence leads one to expect: minor after Dm7b5 G7.

expected_mode(Chords, Mode) :-
    (   append(_, [chord(_, '%7', _, _), _], Chords)
    ->  Mode = minor
    ;   Mode = major
    ).

%!  local_keys(+Home, +Stays, -Keys) is det.
%
%   The key in which each stay of a piece in the key Home is heard. A stay is a
%   run of cadences onto one tonic, stay(Key, Type, Bars, Approach). Type is the
%   tonic chord's, and Approach lists the chords that first lead to it. Keys has
%   a Pivot-Key for each, where Pivot chords are still in the key before.

local_keys(Home, Stays, Keys) :-
    keys_after(Stays, Home, Home, Keys).

keys_after([], _, _, []).
keys_after([Stay|Stays], Home, Current, [Pivot-Key|Keys]) :-
    Stay = stay(Own, _, _, Approach),
    (   Own \== Home,
        host(Home, Current, Stays, Key),
        visit(Stay, Key)
    ->  true
    ;   Key = Own
    ),
    pivot(Approach, Current, Pivot),
    keys_after(Stays, Home, Key, Keys).

% A passing tonic belongs to the key that comes straight back, else to the
% piece's own, else to the key of the moment.
host(_, Current, [stay(Current, _, _, _)|_], Current).
host(Home, _, _, Home).
host(_, Current, _, Current).

% In `C A7 Dm7 G7 Gm7 C7 F`, the old key lasts as far as its own dominant.
pivot(Approach, key(Tonic, _), Pivot) :-
    above(Tonic, 7, Dominant),
    findall(Place, nth1(Place, Approach, chord(Dominant, '7', _, _)), Places),
    max_list([0|Places], Pivot).

% Gm7 C7 F, briefly, in C.
visit(stay(key(Root, Mode), _, Bars, _), key(Tonic, Scale)) :-
    Bars < 4,
    interval(Tonic, Root, Degree),
    related(Scale, Degree, Mode).
% The IV of a blues, however long.
visit(stay(key(Root, _), '7', _, _), key(Tonic, _)) :-
    interval(Tonic, Root, 5).
% A chord that no cadence prepares, such as AbM7 in C.
visit(stay(_, _, Bars, []), _) :-
    Bars < 4.

%       In a key   a tonic on   in this mode is at home.
related(_,         0,           _).
related(_,         5,           _).
related(major,     2,           minor).
related(major,     4,           minor).
related(major,     7,           major).
related(major,     9,           minor).
related(minor,     3,           major).
related(minor,     7,           _).
related(minor,     8,           major).
related(minor,    10,           major).

%!  numeral(+Chord, +Tonic, -Numeral) is det.
%
%   Chord's numeral in a key on Tonic, such as "ii7" or "bVII7". Degrees are
%   those of the major scale in both modes, and a minor third means lower case.

numeral(chord(Root, Type, Additions, _), Tonic, Numeral) :-
    chord_type(Type, Third, Fifth, Plain),
    interval(Tonic, Root, Semitones),
    degree(Semitones, Flat, Sharp),
    (   Third-Fifth == 3-6
    ->  string_lower(Sharp, Degree)
    ;   Third == 3
    ->  string_lower(Flat, Degree)
    ;   Degree = Flat
    ),
    (   suffix(Type, Addition, Shown),
        memberchk(Addition, Additions)
    ->  Suffix = Shown
    ;   Suffix = Plain
    ),
    string_concat(Degree, Suffix, Numeral).

%      Type  With    Suffix
suffix('',   '6',    "6").
suffix('',   '#5',   "+").
suffix('7',  b5,     "7b5").
suffix(m,    '6',    "6").
suffix(aug7, '#9',   "7alt").

% A diminished chord mostly leads upward, and takes the second spelling.
degree( 0, "I",     "I").
degree( 1, "bII",   "#I").
degree( 2, "II",    "II").
degree( 3, "bIII",  "bIII").
degree( 4, "III",   "III").
degree( 5, "IV",    "IV").
degree( 6, "bV",    "#IV").
degree( 7, "V",     "V").
degree( 8, "bVI",   "#V").
degree( 9, "VI",    "VI").
degree(10, "bVII",  "#VI").
degree(11, "VII",   "VII").
