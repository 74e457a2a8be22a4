:- module(grammar, [grammar_format/1]).

/** <module> The jazz grammar

The front door: loading this file loads the whole grammar, in plain `swipl`
as in jazzlogic. Read the others in the order in which they stand here.
*/

:- reexport(pitch).
:- reexport(chords).
:- reexport(lexicon).
:- reexport(combinators).
:- reexport(semantics).
:- reexport(keys).
:- reexport(notation).

%!  grammar_format(-Version) is det.
%
%   The version of the interface that jazzlogic calls.

grammar_format(1).
