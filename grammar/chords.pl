:- module(chords,
          [ chord_type/4,       % ?Type, ?Third, ?Fifth, ?Suffix
            slash_chord/3       % +Chord, +Next, -Heard
          ]).

/** <module> Chords

A chord is chord(Root, Type, Additions, Bass). Additions lists its sixth and
tensions, and Bass is a pitch class or `none`. So Dm9/G is

    chord(2, m7, ['9'], 7)
*/

:- use_module(pitch).

%!  chord_type(?Type, ?Third, ?Fifth, ?Suffix) is nondet.
%
%   Third and Fifth are in semitones, and Suffix is what follows a numeral.

chord_type('',        4, 7, "").
chord_type('M7',      4, 7, "maj7").
chord_type('7',       4, 7, "7").
chord_type(aug,       4, 8, "+").
chord_type('aug,M7',  4, 8, "+maj7").
chord_type(aug7,      4, 8, "+7").
chord_type(b5,        4, 6, "(b5)").
chord_type('b5,M7',   4, 6, "maj7b5").
chord_type('b5,7',    4, 6, "7b5").
chord_type(sus4,      5, 7, "sus").
chord_type('sus4,7',  5, 7, "7sus").
chord_type(m,         3, 7, "").
chord_type(m7,        3, 7, "7").
chord_type('m,M7',    3, 7, "(maj7)").
chord_type('#5,m7',   3, 8, "7#5").
chord_type('%7',      3, 6, "\u00F87").
chord_type('m,b5',    3, 6, "\u00B0").
chord_type(o7,        3, 6, "\u00B07").

%!  slash_chord(+Chord, +Next, -Heard) is semidet.
%
%   Chord only spells Heard, another chord on its bass, and the lexicon is asked
%   about that one. Next is the root of the chord that follows, or `none`.

slash_chord(chord(Root, Upper, _, Bass), Next, chord(Bass, Type, [], none)) :-
    interval(Root, Bass, Semitones),
    spells(Upper, Semitones, Type, When),
    (   When == always
    ->  true
    ;   resolves(Bass, Next)
    ).

% In `Dm7/G G7` the bass only arrives early, and in `Dm7/G C` it is the root.
%      Upper  Bass  Heard as   When
spells('',    2,    'sus4,7',  always).      % F/G
spells('M7',  2,    'sus4,7',  always).      % Fmaj7/G
spells(m7,    5,    'sus4,7',  resolving).   % Dm7/G
spells(m,     5,    'sus4,7',  resolving).   % Dm/G
spells('%7',  5,    'sus4,7',  resolving).   % Dm7b5/G
spells(m,     9,    '%7',      resolving).   % Fm/D
spells(m7,    9,    '%7',      resolving).   % Fm7/D

% G goes to C, to Em for C, or down a semitone, or ends the chart.
resolves(Bass, Next) :-
    (   Next == none
    ->  true
    ;   interval(Bass, Next, Semitones),
        memberchk(Semitones, [5, 9, 11])
    ).
