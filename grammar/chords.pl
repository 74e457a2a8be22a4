:- module(chords,
          [ chord_type/4,       % ?Type, ?Third, ?Fifth, ?Suffix
            respelling/3,       % +Chord, -Heard, -When
            applies/4           % +When, +Heard, +Before, +After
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

%!  respelling(+Chord, -Heard, -When) is nondet.
%
%   When it applies, Chord is only a way to write Heard, and the lexicon is asked
%   about that one instead.

respelling(chord(Root, Upper, _, Bass), chord(Bass, Type, [], none), When) :-
    Bass \== none,
    interval(Root, Bass, Semitones),
    slash_chord(Upper, Semitones, Type, When).
respelling(chord(Root, Type, Additions, Bass), chord(Root, Plain, [Fifth|Additions], Bass), prolonging) :-
    passing_fifth(Type, Plain, Fifth).

% The moving line of `C C+ C6` or `C7b5 C7` leaves the chord what it was.
%             Written  Heard as  With
passing_fifth(aug,     '',       '#5').
passing_fifth('b5,7',  '7',      b5).

% In `Dm7/G G7` the bass only arrives early, and in `Dm7/G C` it is the root.
%           Upper  Bass  Heard as   When
slash_chord('',    2,    'sus4,7',  always).      % F/G
slash_chord('M7',  2,    'sus4,7',  always).      % Fmaj7/G
slash_chord(m7,    5,    'sus4,7',  resolving).   % Dm7/G
slash_chord(m,     5,    'sus4,7',  resolving).   % Dm/G
slash_chord('%7',  5,    'sus4,7',  resolving).   % Dm7b5/G
slash_chord(m,     9,    '%7',      resolving).   % Fm/D
slash_chord(m7,    9,    '%7',      resolving).   % Fm7/D

%!  applies(+When, +Heard, +Before, +After) is semidet.
%
%   Before and After are the roots of the chords on each side, or `none`.

applies(always, _, _, _).
applies(resolving, chord(Root, _, _, _), _, After) :-
    resolves(Root, After).
applies(prolonging, chord(Root, _, _, _), Before, After) :-
    memberchk(Root, [Before, After]),
    above(Root, 5, Fourth),
    After \== Fourth.

% G goes to C, to Em for C, or down a semitone, or ends the chart.
resolves(Root, After) :-
    (   After == none
    ->  true
    ;   interval(Root, After, Semitones),
        memberchk(Semitones, [5, 9, 11])
    ).
