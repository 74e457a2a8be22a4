:- module(lexicon,
          [ entry/3,            % +Chord, ?Schema, -Sign
            lexical_sign/3,     % ?Schema, +Root, -Sign
            schema/6,           % ?Name, ?Label, ?Kind, ?Offset, ?Classes, ?Wording
            schema_label/2,     % ?Schema, ?Label
            schema_wording/2,   % ?Schema, ?Wording
            class/2,            % ?Class, ?Types
            weight/2            % ?Schema, ?Factor
          ]).

/** <module> The lexicon: what each chord can mean

An entry pairs a chord with a sign, Category : LogicalForm. A schema makes
entries for every chord whose type is in one of its classes. Its offset is the
number of semitones from the written root up to the root that the chord stands
for. Categories are explained in combinators.pl, logical forms in semantics.pl.
*/

:- use_module(pitch).
:- use_module(combinators).

%!  class(?Class, ?Types) is nondet.

class(x,    ['', 'M7', '7', 'aug,M7', 'b5,M7', sus4, 'sus4,7']).
class(xm,   [m, m7, 'm,M7', '#5,m7']).
class(x7,   ['7', '', aug, aug7, b5, 'b5,7', sus4, 'sus4,7', 'M7']).
class(xm7,  [m7, '%7', o7, m, 'm,b5', 'm,M7', '#5,m7']).
class(xo,   [o7, '%7', 'm,b5', m]).

%!  schema(?Name, ?Label, ?Kind, ?Offset, ?Classes, ?Wording) is nondet.
%
%   Label is the schema's name in the corpus's CSV edition, and Wording is what
%   a musician calls it. The examples are in C major.

%      Name            Label        Kind          Offset  Classes    Wording
schema('Ton',          'T',         tonic,           0,   [x, xm],   "a tonic").                         % CM7
schema('Ton-III',      'T_III',     tonic,           8,   [xm],      "a mediant substitute").            % Em for C
schema('Ton-bVI',      'T_bVI',     tonic,           4,   [x],       "a flat submediant substitute").    % AbM7 for C

schema('Dom',          'D',         dominant,        0,   [x7, xm7], "a dominant").                      % G7
schema('Dom-backdoor', 'D_Bd',      dominant,        9,   [x7, xm7], "a backdoor dominant").             % Bb7 for G
schema('Dom-tritone',  'D_Tt',      dominant,        6,   [x7, xm7], "a tritone substitute").            % Db7 for G
schema('Dom-bartok',   'D_Btk',     dominant,        3,   [x7, xm7], "a minor-third substitute").        % E7 for G
schema('Dom-IVm',      'D_IVm',     last_dominant,   2,   [xm],      "a minor iv as dominant").          % Fm6 for G
schema('Dim-bVII',     'Dim_bVII',  dominant,        5,   [xo],      "a diminished dominant").           % Do7 for G
schema('Dim-V',        'Dim_V',     dominant,        2,   [xo],      "a diminished dominant").           % Fo7 for G
schema('Dim-III',      'Dim_III',   dominant,       11,   [xo],      "a diminished dominant").           % Abo7 for G
schema('Dim-bII',      'Dim_bII',   dominant,        8,   [xo],      "a leading-note chord").            % Bo7 for G
schema('Aug-bII',      'Aug_bII',   dominant,        8,   [x7, xm7], "a major-third substitute").        % Baug for G
schema('Aug-VI',       'Aug_VI',    dominant,        4,   [x7, xm7], "a major-third substitute").        % Ebaug for G

schema('Subdom',       'S',         subdominant,     0,   [x, xm],   "a subdominant").                   % F
schema('Subdom-bIII',  'S_bIII',    subdominant,     9,   [x],       "a subdominant substitute").        % Ab for F

schema('Pass-I',       'Pass_I',    passing,         0,   [xo],      "a common-tone diminished chord").  % Co7 before C
schema('Pass-VI',      'Pass_VI',   passing,         9,   [xo],      "a passing diminished chord").      % Ebo7 before C
schema('Pass-bV',      'Pass_bV',   passing,         6,   [xo],      "a passing diminished chord").      % Gbo7 before C
schema('Pass-bIII',    'Pass_bIII', passing,         3,   [xo],      "a passing diminished chord").      % Ao7 before C

schema('Colour-IVf',   'TC_IV',     colour_before,   7,   [x, xm],   "a neighbouring IV chord").         % F before C
schema('Colour-IVb',   'TC_IVb',    colour_after,    7,   [x, xm],   "a neighbouring IV chord").         % F after C
schema('Colour-IIf',   'TC_II',     colour_before,  10,   [xm],      "a neighbouring ii chord").         % Dm before C
schema('Colour-IIb',   'TC_IIb',    colour_after,   10,   [xm],      "a neighbouring ii chord").         % Dm after C

%!  weight(?Schema, ?Factor) is nondet.
%
%   Schema is Factor times as likely as the model thinks. For example:
%
%       weight('Dom-bartok', 0.1).

:- dynamic weight/2.

%!  sign(?Kind, +R, -Sign) is nondet.
%
%   The sign of a chord of this kind that stands for the root R.

sign(tonic,          R,  R^t - R^t             : [point(R)]).
sign(dominant,       R,  R^d / onto(IV^[d,t])  : lambda(X, leftonto(X)))   :- above(R, 5, IV).
sign(last_dominant,  R,  R^d / onto(IV^[t])    : lambda(X, leftonto(X)))   :- above(R, 5, IV).
sign(subdominant,    R,  R^s / onto(V^[s,t])   : lambda(X, rightonto(X)))  :- above(R, 7, V).
sign(passing,        R,  R^t / R^[t]           : lambda(X, X)).
sign(passing,        R,  R^d / R^[d]           : lambda(X, X)).
sign(colour_before,  R,  R^t / R^[t]           : lambda(X, X)).
sign(colour_after,   R,  R^t \ R^t             : lambda(X, X)).

%!  repetition(+Sign, -Repeated) is semidet.
%
%   The one lexical rule. Any tonic or tension chord may instead just prolong
%   the next chord, as Gm7 does in `Gm7 G7 C`.

repetition(R^F - _       : _,  R^F / R^[F] : lambda(X, X)).
repetition(R^F / onto(_) : _,  R^F / R^[F] : lambda(X, X)).

%!  entry(+Chord, ?Schema, -Sign) is nondet.
%
%   Chord is as chords.pl describes it.

entry(chord(Root, Type, _Additions, _Bass), Schema, Sign) :-
    schema(Name, _, _, _, Classes, _),
    once(( member(Class, Classes),
           class(Class, Types),
           memberchk(Type, Types)
         )),
    schema_or_twin(Name, Root, Schema, Sign).

%!  lexical_sign(?Schema, +Root, -Sign) is nondet.
%
%   Schema gives Sign to the chords on Root that it accepts.

lexical_sign(Schema, Root, Sign) :-
    schema(Name, _, _, _, _, _),
    schema_or_twin(Name, Root, Schema, Sign).

schema_or_twin(Name, Root, Schema, Sign) :-
    schema(Name, _, Kind, Offset, _, _),
    above(Root, Offset, R),
    sign(Kind, R, Plain),
    (   Schema = Name,
        Sign = Plain
    ;   repetition(Plain, Sign),
        atom_concat(Name, '-Rep', Schema)
    ).

%!  schema_label(?Schema, ?Label) is nondet.
%!  schema_wording(?Schema, ?Wording) is nondet.

schema_label(Schema, Label) :-
    schema(Schema, Label, _, _, _, _).
schema_label(Twin, TwinLabel) :-
    schema(Schema, Label, _, _, _, _),
    atom_concat(Schema, '-Rep', Twin),
    atom_concat(Label, '_Rep', TwinLabel).

schema_wording(Schema, Wording) :-
    schema(Name, _, _, _, _, Wording),
    (   Schema = Name
    ;   atom_concat(Name, '-Rep', Schema)
    ).
